<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="flat" tilewidth="32" tileheight="32" tilecount="16" columns="4">
 <image source="flat.png" width="128" height="128"/>
 <tile id="0" type="wall">
  <properties>
   <property name="name" value="wallpaper"/>
  </properties>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="name" value="carpet"/>
  </properties>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="name" value="window"/>
  </properties>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="name" value="wardrobe"/>
  </properties>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="name" value="books"/>
  </properties>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="name" value="television"/>
  </properties>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="tiles"/>
  </properties>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="name" value="fridge"/>
  </properties>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="name" value="open-fridge"/>
  </properties>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="name" value="stove"/>
  </properties>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="name" value="clock"/>
  </properties>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="name" value="beads"/>
   <property name="see-through" type="bool" value="true"/>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="name" value="photograph"/>
  </properties>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="name" value="mirror"/>
  </properties>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="name" value="coats"/>
  </properties>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="name" value="front-door"/>
  </properties>
 </tile>
</tileset>
