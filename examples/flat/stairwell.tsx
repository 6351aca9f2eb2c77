<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stairwell" tilewidth="32" tileheight="32" tilecount="16" columns="4">
 <image source="stairwell.png" width="128" height="128"/>
 <tile id="0" type="wall">
  <properties>
   <property name="name" value="paint"/>
  </properties>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="name" value="peeling"/>
  </properties>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="name" value="graffiti"/>
  </properties>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="name" value="our-door"/>
  </properties>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="name" value="blue-door"/>
  </properties>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="name" value="red-door"/>
  </properties>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="mailboxes"/>
  </properties>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="name" value="lift"/>
  </properties>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="name" value="fuse-box"/>
  </properties>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="name" value="window"/>
  </properties>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="name" value="railings"/>
   <property name="see-through" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="name" value="stairs-down"/>
  </properties>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="name" value="stairs-up"/>
  </properties>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="name" value="chute"/>
  </properties>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="name" value="notice"/>
  </properties>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="name" value="steel-door"/>
  </properties>
 </tile>
</tileset>
